package dev.lakedoctor.table.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PathIndexTest {
    private final PathIndex index = new PathIndex();

    @Test
    void pathsThatDifferInAnyWayStayApart() {
        check(List.of("", "0", "00", "a", "A", "a0", "0a", "a/0", "a0/", "日=é/f.parquet", "日=è/f.parquet", "😀1"));
        assertThat(index.find("000")).isEqualTo(PathIndex.ABSENT);
        assertThat(index.find("b")).isEqualTo(PathIndex.ABSENT);
    }

    @Test
    void pathsWithMoreShapesThanThereAreTemplatesAreKeptToo() {
        List<String> paths = new ArrayList<>();
        for (int number = 0; number < 60_000; number++) {
            StringBuilder folder = new StringBuilder("ü");
            Integer.toString(number).chars().forEach(digit -> folder.append((char) (digit - '0' + 'p')));
            paths.add(folder + "/part-" + number + ".parquet");
        }
        check(paths);
        assertThat(index.find("unknown/part-1.parquet")).isEqualTo(PathIndex.ABSENT);
    }

    private void check(List<String> paths) {
        List<Integer> numbers = IntStream.range(0, paths.size()).boxed().toList();
        assertThat(paths.stream().map(index::add).toList()).isEqualTo(numbers);
        assertThat(paths.stream().map(index::add).toList()).isEqualTo(numbers);
        assertThat(paths.stream().map(index::find).toList()).isEqualTo(numbers);
        assertThat(numbers.stream().map(index::path).toList()).isEqualTo(paths);
    }
}
