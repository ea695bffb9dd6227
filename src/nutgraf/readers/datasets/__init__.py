"""Files that hold whole clusters, and the layouts in which corpora are published."""
