"""Models made of many models."""
