"""Inside the models that are built on distances: support vector machines and neighbours."""
