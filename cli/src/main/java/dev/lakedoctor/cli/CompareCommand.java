package dev.lakedoctor.cli;

import picocli.CommandLine.Command;

@Command(name = "compare", description = "Say what changed between two runs.", hidden = true)
final class CompareCommand {}
