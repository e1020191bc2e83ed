"""Bibliography databases, and how the citations that name their keys are printed."""
