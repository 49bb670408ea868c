# The defaults. Your own file or --config values are merged over them; README.md explains each.

counter: null
prices:
  cache_read: 0.1
  cache_write: 1.25
  summariser: 1.0

# The reference scenario
rounds: [100, 500, 1000, 5000, 20000]
budgets: [2048, 8192, 16384, 32768, 131072]
heavy_budget: 16384
modes: [oneshot, live]
seeds: [0]
tool_share: 0.15
reasoning_share: 0.3
fact_every: 20
retention: 1.0

# Strategies under a cap
conversations: null
strategies: [none, sliding, batched, masking, summarise, mosaic]
extra_strategies: []
caps: [8000, 16000, 32000]
agent_steps: 150
fact_rounds: 1000
fact_cap: 8000
hard_seeds: 10

# Recall
base_url: null
model: null
model_options: {}
horizon: 32768
needles: 8
recall_budget: null
fresh: false
spot_check_cap: 5000
spot_check_window: 2048
spot_check_scenario: reference
locomo: null
locomo_budgets: [500, 1000, 2000, 4000]
locomo_questions: 30
