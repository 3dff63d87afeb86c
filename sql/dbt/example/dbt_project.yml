name: confmat_example
version: 0.1.0
config-version: 2
profile: confmat_example
