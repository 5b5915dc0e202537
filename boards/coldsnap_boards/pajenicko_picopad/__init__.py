"""The PicoPad."""
