"""The Python tab: running a student's code, and putting their model on the stage."""
