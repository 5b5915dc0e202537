"""The screens of Bottoms Up."""
