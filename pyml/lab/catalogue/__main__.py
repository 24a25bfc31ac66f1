"""`python -m pyml.lab.catalogue` prints the catalogue, which the build saves for the page."""

from pyml.lab.catalogue.export import catalogue_json

print(catalogue_json())
