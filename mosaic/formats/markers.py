"""How clients mark what they write in the user's role. The readers and the measures share it."""

import re

TAGS = "|".join(
    (
        r"[\w-]{1,40}[-_](?:notification|reminder|hook)",
        r"(?:ide_|external_|codex_|local-command-)[\w-]{1,40}",
        "bash-stdout|bash-stderr|teammate-message|current_datetime|skill|skill-context",
        "environment_context|environment_details|goal_context|hook_prompt|recommended_plugins",
        "turn_aborted|user_instructions|user_shell_command",
    )
)
# The opening of a text that is all the client's.
NOTICE = re.compile(
    r"\s*(?:\[Request interrupted by user|# AGENTS\.md instructions\b.*\n+<INSTRUCTIONS>"
    r"|Base directory for this skill:|Caveat: The messages below were generated"
    r"|Warning: (?:apply_patch was requested via|The maximum number of unified exec)"
    r"|Please always provide EXACTLY ONE|\[ERROR\] You did not use a tool"
    r"|(?:<image(?: name=[^<>]*)?>|</image>)\s*\Z)"
)
# The opening of a tool's output, where an agent writes its calls as text.
OUTPUT = re.compile(
    r"\s*(?:(?:OBSERVATION|Observation):|EXECUTION RESULT of \[|\[.{1,300}\] Result:"
    r'|<(?:returncode|output|observation|tool_(?:response|result|output))>|\{\s*"returncode")'
)
