package dev.lakedoctor.cli;

import picocli.CommandLine.Command;

@Command(name = "small-files", description = "Find small files, and plan to merge them.", hidden = true)
final class SmallFilesCommand {}
