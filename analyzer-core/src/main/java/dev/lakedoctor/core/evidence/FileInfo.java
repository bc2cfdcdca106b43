package dev.lakedoctor.core.evidence;

import java.time.Instant;

/** A file or folder as its storage lists it. */
public record FileInfo(Location location, boolean folder, long size, Instant modified) {}
