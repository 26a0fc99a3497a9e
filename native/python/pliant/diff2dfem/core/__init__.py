"""Diff_2D_FEM keeps its colliders in `core.objects`."""
