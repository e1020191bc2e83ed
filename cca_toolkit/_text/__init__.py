"""Markers, segments and sentences in running text. Nothing here knows of files or reference lists."""
