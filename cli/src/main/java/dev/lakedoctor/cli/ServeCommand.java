package dev.lakedoctor.cli;

import picocli.CommandLine.Command;

@Command(name = "serve", description = "Run the dashboard and the API.", hidden = true)
final class ServeCommand {}
