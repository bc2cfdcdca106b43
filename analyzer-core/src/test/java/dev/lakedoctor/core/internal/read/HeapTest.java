package dev.lakedoctor.core.internal.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class HeapTest {
    @Test
    void aGarbledLengthIsTheFilesFaultAndAFullHeapIsNot() throws IOException {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx32m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        SmallHeap.class.getName())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();

        assertThat(new String(child.getInputStream().readAllBytes(), UTF_8)).isEqualTo("damaged, short of memory");
    }

    /** Parses with a free heap, and then with one that a neighbour has mostly taken. */
    static final class SmallHeap {
        private static final List<byte[]> HELD = new ArrayList<>();

        private SmallHeap() {}

        public static void main(String[] arguments) throws IOException {
            String garbled = parse(1 << 30);
            for (int part = 0; part < 200; part++) {
                HELD.add(new byte[100 << 10]);
            }
            System.out.print(garbled + ", " + parse(16 << 20));
        }

        private static String parse(int length) throws IOException {
            try {
                Prefetcher.each(List.of(length), 1, SmallHeap::allocate, (item, bytes) -> HELD.add(bytes));
                return "damaged";
            } catch (OutOfMemoryError shortage) {
                return "short of memory";
            }
        }

        private static byte[] allocate(int length) {
            try {
                return new byte[length];
            } catch (OutOfMemoryError failure) {
                Heap.rethrowIfShort(failure);
                return new byte[0];
            }
        }
    }
}
