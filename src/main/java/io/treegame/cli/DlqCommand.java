package io.treegame.cli;

import picocli.CommandLine.Command;

@Command(
    name = "dlq",
    description = "Lists dead letters, or sends them to the input topic again.",
    subcommands = {DlqListCommand.class, DlqReplayCommand.class},
    footer = {"  treegame dlq list --code even_n", "  treegame dlq replay --code even_n"})
final class DlqCommand {}
