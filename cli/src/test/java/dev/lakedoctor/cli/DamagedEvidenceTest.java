package dev.lakedoctor.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Cuts and damages every kind of evidence. {@code -Drounds=1000} goes on for longer, from the same seeds. */
class DamagedEvidenceTest {
    private static final int ROUNDS = Integer.getInteger("rounds", 16);
    private static final Pattern NUMBER = Pattern.compile("\\d++");
    private static final Pattern JSON_VALUE = Pattern.compile("(?<=\":)(?:\"[^\"\\\\]*+\"|[\\w.-]++)");
    private static final List<String> NUMBERS =
            List.of("0", "1", "-1", "2147483647", "2147483648", "9223372036854775807", "1e999", "9".repeat(30));
    private static final List<String> VALUES = List.of("null", "\"\"", "\"?\"", "[]", "{}", "true", "-7");

    static Stream<Arguments> specimens() throws IOException {
        return Specimens.all().entrySet().stream().map(one -> Arguments.of(one.getKey(), one.getValue()));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("specimens")
    @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void givesAReportOrAClearError(String name, byte[] whole) {
        assertThat(AnyInput.isReported(whole)).isTrue();
        SoftAssertions softly = new SoftAssertions();
        for (int round = 0; round < ROUNDS; round++) {
            byte[] input = damaged(new String(whole, ISO_8859_1), round).getBytes(ISO_8859_1);
            softly.assertThatCode(() -> AnyInput.isReported(input))
                    .as("%s, round %d", name, round)
                    .doesNotThrowAnyException();
        }
        softly.assertAll();
    }

    private static String damaged(String text, int round) {
        Random random = new Random(31L * round + 7);
        int place = random.nextInt(text.length());
        int oneIn = 2 << random.nextInt(7);
        return switch (round % 8) {
            case 0 -> text.substring(0, place);
            case 1 -> text.substring(place);
            case 2 -> withStrayBytes(text, random);
            case 3 -> withLinesLostAndMoved(text, random);
            case 4 -> text.substring(0, place) + text.substring(random.nextInt(text.length()));
            case 5 -> replaced(text, JSON_VALUE, VALUES, oneIn, random);
            default -> replaced(text, NUMBER, NUMBERS, oneIn, random);
        };
    }

    private static String withStrayBytes(String text, Random random) {
        char[] bytes = text.toCharArray();
        for (int count = 1 << random.nextInt(7); count > 0; count--) {
            bytes[random.nextInt(bytes.length)] = (char) random.nextInt(256);
        }
        return new String(bytes);
    }

    private static String withLinesLostAndMoved(String text, Random random) {
        List<String> lines = new ArrayList<>(List.of(text.split("\n", -1)));
        for (int count = 1 + random.nextInt(1 + lines.size() / 4); count > 0; count--) {
            lines.set(random.nextInt(lines.size()), lines.get(random.nextInt(lines.size())));
            Collections.swap(lines, random.nextInt(lines.size()), random.nextInt(lines.size()));
        }
        return String.join("\n", lines);
    }

    private static String replaced(String text, Pattern what, List<String> with, int oneIn, Random random) {
        return what.matcher(text)
                .replaceAll(found -> random.nextInt(oneIn) == 0 ? with.get(random.nextInt(with.size())) : "$0");
    }
}
