package dev.lakedoctor.web.cost;

import dev.lakedoctor.core.internal.render.Spreadsheets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/** A ranking as CSV. A figure that is not known is an empty cell. */
final class WasteCsv {
    private static final int DECIMALS = 6;
    private static final CSVFormat FORMAT = CSVFormat.RFC4180
            .builder()
            .setHeader(
                    "owner",
                    "kind",
                    "subject",
                    "cause",
                    "title",
                    "remedy",
                    "jobs_and_tables",
                    "runs",
                    "core_hours",
                    "memory_gib_hours",
                    "stored_bytes",
                    "price",
                    "monthly_core_hours",
                    "monthly_memory_gib_hours",
                    "monthly_price",
                    "currency",
                    "basis")
            // Quotes keep a name in one cell where a spreadsheet also splits on semicolons or tabs.
            .setQuoteMode(QuoteMode.NON_NUMERIC)
            .get();

    private WasteCsv() {}

    static String of(List<WasteRow> rows) {
        StringBuilder csv = new StringBuilder();
        try (CSVPrinter printer = FORMAT.print(csv)) {
            printer.printRecords(rows.stream().map(WasteCsv::cells));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return csv.toString();
    }

    private static List<@Nullable Object> cells(WasteRow row) {
        return Arrays.asList(
                text(row.owner()),
                row.jobId() != null ? "job" : row.tableId() != null ? "table" : null,
                text(row.subject()),
                row.findingId(),
                text(row.title()),
                text(row.remedy()),
                row.subjects(),
                row.runs(),
                figure(row.coreHours()),
                figure(row.memoryGibHours()),
                row.storedBytes(),
                figure(row.price()),
                figure(row.monthlyCoreHours()),
                figure(row.monthlyMemoryGibHours()),
                figure(row.monthlyPrice()),
                row.currency(),
                row.basis());
    }

    private static @Nullable String text(@Nullable String text) {
        return text == null ? null : Spreadsheets.asText(text);
    }

    private static @Nullable BigDecimal figure(@Nullable Double value) {
        return value == null ? null : BigDecimal.valueOf(value).setScale(DECIMALS, RoundingMode.HALF_UP);
    }
}
