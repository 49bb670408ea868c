$schema: https://json-schema.org/draft/2020-12/schema
type: object
additionalProperties: false
$defs:
  count: &count {type: integer, minimum: 1}
  share: &share {type: number, minimum: 0, maximum: 1}
  tokens: &tokens {type: integer, minimum: 256}
  list: &list {type: array, minItems: 1, uniqueItems: true}
  path: &path {type: [string, "null"], minLength: 1}
  price: &price {type: number, minimum: 0}
  strategy: &strategy {type: string, pattern: '^[\w.:-]+$'}
properties:
  counter: {enum: [null, estimate, o200k_base, cl100k_base]}
  prices:
    type: object
    additionalProperties: false
    properties: {cache_read: *price, cache_write: *price, summariser: *price}
  rounds: {<<: *list, items: *count}
  budgets: {<<: *list, items: *tokens}
  heavy_budget: *tokens
  modes: {<<: *list, items: {enum: [oneshot, live]}}
  seeds: {<<: *list, items: {type: integer, minimum: 0}}
  tool_share: *share
  reasoning_share: *share
  fact_every: *count
  retention: *share
  conversations: *path
  strategies: {<<: *list, items: *strategy}
  extra_strategies: {type: array, items: *strategy}
  caps: {<<: *list, items: *tokens}
  agent_steps: *count
  fact_rounds: {type: integer, minimum: 20, maximum: 11000}
  fact_cap: *tokens
  hard_seeds: {type: integer, minimum: 2}
  base_url:
    description: no credentials or query, since settings end up in logs
    type: [string, "null"]
    pattern: '^https?://[^@?\s]+$'
  model: *path
  model_options:
    type: object
    additionalProperties: false
    properties:
      protocol: {enum: [openai, anthropic]}
      api_key_env: {type: string, pattern: '^[A-Z][A-Z0-9_]*$'}
      window: *tokens
      max_output_tokens: *count
      temperature: {type: [number, "null"]}
      deadline_s: *count
      extra_body: {type: object}
  horizon: {anyOf: [*tokens, {<<: *list, items: *tokens}]}
  needles: {type: integer, minimum: 1, maximum: 1000}
  recall_budget: {type: [integer, "null"], minimum: 300}
  fresh: {type: boolean}
  spot_check_cap: *tokens
  spot_check_window: {type: integer, minimum: 512}
  spot_check_scenario: {enum: [reference, hard]}
  locomo: *path
  locomo_budgets: {<<: *list, items: *count}
  locomo_questions: *count
