package dev.lakedoctor.cli;

import picocli.CommandLine.Command;

@Command(name = "demo", description = "Diagnose a built-in example.", hidden = true)
final class DemoCommand {}
