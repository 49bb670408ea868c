"""Other libraries as strategies, named like `mosaic.bench.peers.langchain:trim`.

They need the `peers` dependency group. Each strategy follows one conversation.
"""

import os

# A benchmark sends nothing to a tracing service, whatever the shell has set.
os.environ.update(
    LANGSMITH_TRACING="false",
    LANGSMITH_TRACING_V2="false",
    LANGCHAIN_TRACING_V2="false",
    PYDANTIC_AI_NO_BANNER="1",
)
