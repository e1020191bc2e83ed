"""Citation context analysis: why each work is cited, with the evidence."""
