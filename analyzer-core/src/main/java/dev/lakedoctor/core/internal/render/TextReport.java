package dev.lakedoctor.core.internal.render;

import dev.lakedoctor.core.catalog.CatalogEntry;
import dev.lakedoctor.core.report.Citation;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.Snippet;
import dev.lakedoctor.core.text.Words;
import java.util.List;

/** The report for a terminal. */
public final class TextReport {
    private static final int WIDTH = 110;
    private static final int MOST_EXCERPT_LINES = 6;

    private final StringBuilder out = new StringBuilder();

    private TextReport() {}

    public static String render(Report report) {
        TextReport text = new TextReport();
        Headline headline = Headline.of(report);
        text.wrap(headline.label() + "  ", headline.summary());
        Sections.gates(report).ifPresent(text::section);
        report.findings().forEach(finding -> text.out.append('\n').append(render(finding, report)));
        Sections.of(report).forEach(text::section);
        return text.out.toString();
    }

    public static String render(String headline, String summary, List<Section> sections) {
        TextReport text = new TextReport();
        text.wrap(headline + "  ", summary);
        sections.forEach(text::section);
        return text.out.toString();
    }

    static String render(Finding finding, Report report) {
        TextReport text = new TextReport();
        text.finding(finding, report);
        return text.out.toString();
    }

    static String render(Section section) {
        TextReport text = new TextReport();
        text.section(section);
        return text.out.toString().stripLeading();
    }

    static String render(CatalogEntry entry) {
        TextReport text = new TextReport();
        text.wrap("", entry.title());
        text.wrap("", entry.id() + ", " + entry.category().label());
        text.out.append('\n');
        entry.explanation().lines().forEach(paragraph -> text.wrap("  ", paragraph));
        text.section(new Section("What to do", entry.remedies()));
        text.section(new Section("How it shows", entry.examples()));
        return text.out.toString();
    }

    private void finding(Finding finding, Report report) {
        String lead = finding.severity().name() + "  ";
        wrap(lead, finding.title());

        wrap(" ".repeat(lead.length()), FindingWords.subtitle(finding, report, id -> id));
        out.append('\n');
        finding.explanation().lines().forEach(paragraph -> wrap("  ", paragraph));
        FindingWords.effects(finding, report)
                .forEach(effect -> wrap("  └ ", "causes " + effect.id() + ": " + effect.title()));
        List<String> particulars = FindingWords.particulars(finding);
        blankBefore(particulars);
        particulars.forEach(line -> wrap("  ", line));
        blankBefore(finding.remedies());
        for (int index = 0; index < finding.remedies().size(); index++) {
            Remedy remedy = finding.remedies().get(index);
            wrap("  " + (index + 1) + ". ", FindingWords.remedy(remedy));
            for (Snippet snippet : Snippet.best(FindingWords.snippets(remedy))) {
                wrap("     ", snippet.where() + ":");
                out.append(FindingWords.printable(snippet.code()).indent(7));
            }
        }
        blankBefore(finding.evidence());
        for (Citation citation : finding.evidence()) {
            wrap("  From ", FindingWords.place(citation) + ":");
            citation.excerpt()
                    .lines()
                    .limit(MOST_EXCERPT_LINES)
                    .forEach(line -> out.append("    | ")
                            .append(Words.clip(FindingWords.oneLine(line), 2 * WIDTH))
                            .append('\n'));
        }
    }

    private void section(Section section) {
        out.append('\n');
        wrap("", section.title());
        section.lines().forEach(line -> wrap("  - ", line));
        int[] widths =
                new int[section.rows().stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> row : section.rows()) {
            for (int column = 0; column < row.size(); column++) {
                widths[column] = Math.max(widths[column], row.get(column).length());
            }
        }
        for (List<String> row : section.rows()) {
            StringBuilder line = new StringBuilder("    ");
            for (int column = 0; column < row.size(); column++) {
                line.append(FindingWords.oneLine(row.get(column)))
                        .append(" ".repeat(widths[column] - row.get(column).length() + 2));
            }
            out.append(line.toString().stripTrailing()).append('\n');
        }
    }

    private void blankBefore(List<?> block) {
        if (!block.isEmpty()) {
            out.append('\n');
        }
    }

    /** Writes the lead and then the text, whose further lines hang under its first. */
    private void wrap(String lead, String text) {
        StringBuilder line = new StringBuilder(lead);
        for (String word : FindingWords.oneLine(text).split(" ", -1)) {
            if (line.length() > lead.length() && line.length() + word.length() > WIDTH) {
                out.append(line.toString().stripTrailing()).append('\n');
                line = new StringBuilder(" ".repeat(lead.length()));
            }
            line.append(word).append(' ');
        }
        out.append(line.toString().stripTrailing()).append('\n');
    }
}
