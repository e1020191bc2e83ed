"""Public labelled datasets by name, read from their published formats."""

from cca_toolkit._datasets.catalog import DATASETS, DatasetInfo
from cca_toolkit._datasets.loading import fetch_dataset, is_available, load_dataset

__all__ = ["DATASETS", "DatasetInfo", "fetch_dataset", "is_available", "load_dataset"]
