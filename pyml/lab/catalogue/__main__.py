from pyml.lab.catalogue.export import catalogue_json

print(catalogue_json())
