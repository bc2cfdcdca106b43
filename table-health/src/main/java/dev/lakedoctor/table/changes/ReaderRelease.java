package dev.lakedoctor.table.changes;

import dev.lakedoctor.core.Analyzer;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.UUID;

/** Tells one build of the table readers from another, which a version number does only for published releases. */
final class ReaderRelease {
    private ReaderRelease() {}

    static String current() {
        return of(Analyzer.class) + " " + of(ReaderRelease.class);
    }

    private static String of(Class<?> member) {
        URL code = member.getProtectionDomain().getCodeSource().getLocation();
        try (InputStream jar = code.openStream()) {
            return UUID.nameUUIDFromBytes(jar.readAllBytes()).toString();
        } catch (IOException notAFile) {
            return code + " " + member.getPackage().getImplementationVersion();
        }
    }
}
