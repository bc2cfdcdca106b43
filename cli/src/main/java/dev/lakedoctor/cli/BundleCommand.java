package dev.lakedoctor.cli;

import picocli.CommandLine.Command;

@Command(name = "bundle", description = "Pack a table's metadata, to share.", hidden = true)
final class BundleCommand {}
