executor: slurm
jobs: 50
cores: 50
latency-wait: 60
default-resources:
  mem_mb: 2000
  runtime: 30
