package dev.lakedoctor.cli;

import picocli.CommandLine.Command;

@Command(name = "explain", description = "Print what a finding id means.", hidden = true)
final class ExplainCommand {}
