package dev.lakedoctor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The dashboard shows the same reports as the command line, and leaves out brackets that open with a flag, a command, a
 * route or a field. So a report's sentences name those only in such brackets.
 */
class InterfaceHintsTest {
    private static final Path ROOT = Path.of(System.getProperty("lakedoctor.root"));
    private static final Pattern LITERAL = Pattern.compile("\"((?:[^\"\\\\\\n]|\\\\.)*+)\"");
    private static final Pattern HINT = Pattern.compile(" \\((--[a-z]|`lakedoctor |POST /api/|field )[^()]*\\)");

    @Test
    void flagsCommandsRoutesAndFieldsStandOnlyInHints() throws IOException {
        List<String> flags = new ArrayList<>();
        for (Path command : sources("cli")) {
            Pattern.compile("names = \"(--[a-z-]+)\"")
                    .matcher(Files.readString(command))
                    .results()
                    .forEach(flag -> flags.add(flag.group(1)));
        }
        assertThat(flags).contains("--as-of", "--verify-files");
        Pattern bare = Pattern.compile(
                "(" + String.join("|", flags) + ")(?![\\w-])|lakedoctor (run|analyze|explain|small-files)\\b"
                        + "|(GET|POST) /api/|\\b(asOf|exitStatus|verifyFiles|writerProperties)\\b");

        List<String> found = new ArrayList<>();
        for (Path source : sources("analyzer-core", "event-log-parser", "table-health")) {
            // These write for a terminal or a file.
            if (source.toString().matches(".*/core/(format|internal/render)/.*")) {
                continue;
            }
            Files.readAllLines(source).stream()
                    .filter(line -> !line.strip().matches("(//|/?\\*).*"))
                    .flatMap(line -> LITERAL.matcher(line).results())
                    .map(literal -> HINT.matcher(literal.group(1)).replaceAll(""))
                    .filter(InterfaceHintsTest::isProse)
                    .filter(bare.asPredicate())
                    .forEach(text -> found.add(source.getFileName() + ": " + text));
        }
        assertThat(found).isEmpty();
    }

    /** A command to paste, or a part of one, is no sentence. */
    private static boolean isProse(String text) {
        return text.matches("(?i).*\\b(the|a|an|it|its|to|of|with|give|and|or)\\s.*");
    }

    private static List<Path> sources(String... modules) throws IOException {
        List<Path> sources = new ArrayList<>();
        for (String module : modules) {
            try (Stream<Path> files = Files.walk(ROOT.resolve(module).resolve("src/main/java"))) {
                files.filter(file -> file.toString().endsWith(".java")).sorted().forEach(sources::add);
            }
        }
        return sources;
    }
}
