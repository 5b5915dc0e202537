"""Melt Away: penguins gather their chicks on melting ice."""
