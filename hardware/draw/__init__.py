"""Cut files, drawings, templates, lists and pictures, all read off a build."""
