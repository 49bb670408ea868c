"""The benchmark behind the Snakemake pipeline. It needs the `bench` extra."""
