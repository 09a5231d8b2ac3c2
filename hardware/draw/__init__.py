"""Turns a build into cut files, drawings, templates, lists and illustrations."""
