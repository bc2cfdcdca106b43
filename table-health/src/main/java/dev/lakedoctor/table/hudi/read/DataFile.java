package dev.lakedoctor.table.hudi.read;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A base file, {@code fileId_token_T.parquet}, or a log file, {@code .fileId_T.log.N_token}. Names are cut by hand,
 * since a scan parses millions.
 *
 * @param instant for a log file below table version 8, that of its slice's base file
 */
record DataFile(String name, String fileId, String instant, boolean log, long size) {
    private static final List<String> BASE_FORMATS = List.of("parquet", "orc", "hfile", "lance");

    /** Null for any other name, a change-capture log's or a checksum's among them. */
    static @Nullable DataFile parse(String name, long size) {
        int idEnd = name.indexOf('_');
        if (idEnd < 1) {
            return null;
        }
        if (name.charAt(0) == '.') {
            int mark = name.indexOf(".log.", idEnd);
            boolean log = mark > 0 && isTime(name, idEnd + 1, mark) && name.indexOf('.', mark + ".log.".length()) < 0;
            return log
                    ? new DataFile(name, name.substring(1, idEnd), name.substring(idEnd + 1, mark), true, size)
                    : null;
        }
        int tokenEnd = name.indexOf('_', idEnd + 1);
        int dot = name.lastIndexOf('.');
        if (tokenEnd < 0 || !isTime(name, tokenEnd + 1, dot) || !BASE_FORMATS.contains(name.substring(dot + 1))) {
            return null;
        }
        return new DataFile(name, name.substring(0, idEnd), name.substring(tokenEnd + 1, dot), false, size);
    }

    /** A log file's place among those of its instant. */
    int logVersion() {
        int from = name.indexOf(".log.") + ".log.".length();
        int to = name.indexOf('_', from);
        String digits = name.substring(from, to < 0 ? name.length() : to);
        return digits.matches("\\d{1,9}") ? Integer.parseInt(digits) : 0;
    }

    private static boolean isTime(String name, int from, int to) {
        for (int at = from; at < to; at++) {
            if (name.charAt(at) < '0' || name.charAt(at) > '9') {
                return false;
            }
        }
        return to - from >= 3;
    }
}
