"""The layer for ensembles of runs. It holds none at present."""
