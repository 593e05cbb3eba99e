"""The workbench: a local web application over the Python API, with no analysis of its own.

It cannot be named `workbench`, since a package of that name would hide the function.
"""
