"""Files that hold whole clusters, and the layouts in which data sets are published."""
