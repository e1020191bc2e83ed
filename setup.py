"""Maps the four top-level layers into `cca_toolkit`. All other metadata is in pyproject.toml."""

from setuptools import find_packages, setup

LAYERS = {f"cca_toolkit.{layer}": layer for layer in ("rules", "features", "neural", "ensembles")}

# The links in cca_toolkit/ are left out of the search, since some checkouts lack them.
packages = find_packages(include=["cca_toolkit", "cca_toolkit._*"])
for name, folder in LAYERS.items():
    packages += [name, *(f"{name}.{child}" for child in find_packages(folder))]

setup(packages=packages, package_dir={"cca_toolkit": "cca_toolkit", **LAYERS})
