package dev.lakedoctor.core.facts.table.layout;

/**
 * A data file that was seen on storage. A later scan asks for it again, to learn whether files have been deleted.
 *
 * @param path below the table's folder
 * @param live false for a file that only older versions need
 */
public record SampledFile(String path, long bytes, boolean live) {}
