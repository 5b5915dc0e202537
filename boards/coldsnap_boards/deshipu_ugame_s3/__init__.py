"""The uGame S3."""
