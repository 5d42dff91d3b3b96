"""Made-up handwriting and scans, for the demo, the tests and the benchmarks. They need the extra `paper`."""
