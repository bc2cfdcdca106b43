package dev.lakedoctor.core.internal.render;

import dev.lakedoctor.core.report.Check;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.GateChecks;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.report.RunSummary;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.report.Verdict;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * The report for a CI server's test page. A finding at warning or above is a failure, a clear check a pass, and a check
 * that could not be made a skip. A failed gate is a failure too. An inconclusive report, or a gate that could not be
 * checked, has an error, so that it never shows green.
 */
public final class JunitReport {
    private static final String FAILURE = "failure";
    private static final String ERROR = "error";
    private static final String SKIPPED = "skipped";
    private static final String OUTPUT = "system-out";

    private JunitReport() {}

    public static String render(Report report) {
        List<Case> cases = cases(report);
        StringWriter out = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeCharacters("\n");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", "lakedoctor");
            xml.writeAttribute("tests", Integer.toString(cases.size()));
            xml.writeAttribute("failures", count(cases, FAILURE));
            xml.writeAttribute("errors", count(cases, ERROR));
            xml.writeAttribute("skipped", count(cases, SKIPPED));
            for (Case next : cases) {
                write(next, xml);
            }
            xml.writeCharacters("\n");
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException failure) {
            throw new IllegalStateException(failure);
        }
        return out + "\n";
    }

    private static List<Case> cases(Report report) {
        List<Case> cases = new ArrayList<>();
        if (report.verdict() == Verdict.INCONCLUSIVE) {
            cases.add(new Case("verdict", ERROR, report.summary(), String.join("\n", report.nextEvidence())));
        }
        Headline.unprovenOutcome(report)
                .ifPresent(outcome -> cases.add(new Case("outcome", SKIPPED, RunSections.outcome(outcome), "")));
        for (Finding finding : report.findings()) {
            String element = finding.severity().reaches(Severity.WARNING) ? FAILURE : OUTPUT;
            cases.add(new Case(finding.key(), element, finding.title(), TextReport.render(finding, report)));
        }
        for (Check check : report.checks()) {
            String name = check.subject() == null ? check.name() : check.name() + "@" + check.subject();
            String detail = Objects.requireNonNullElse(check.detail(), "");
            switch (check.outcome()) {
                case CLEAR -> cases.add(new Case(name, OUTPUT, "", detail));
                case NOT_CHECKED ->
                    cases.add(new Case(name, GateChecks.isGate(check) ? ERROR : SKIPPED, "Needs " + check.needs(), ""));
                case ERRORED -> cases.add(new Case(name, ERROR, detail, ""));
                case FIRED -> {
                    if (GateChecks.isGate(check)) {
                        cases.add(new Case(name, FAILURE, detail, ""));
                    }
                }
            }
        }
        for (RunSummary run : report.runs()) {
            String attempt = run.attemptId() == null ? "" : "@attempt " + run.attemptId();
            cases.add(new Case("cost" + attempt, OUTPUT, "", TextReport.render(CostWords.section(run))));
        }
        return cases;
    }

    private static void write(Case test, XMLStreamWriter xml) throws XMLStreamException {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", "lakedoctor");
        xml.writeAttribute("name", FindingWords.oneLine(test.name()));
        if (!test.element().equals(OUTPUT) || !test.body().isEmpty()) {
            xml.writeStartElement(test.element());
            if (!test.element().equals(OUTPUT)) {
                xml.writeAttribute("message", FindingWords.oneLine(test.message()));
            }
            xml.writeCharacters(FindingWords.printable(test.body()));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static String count(List<Case> cases, String element) {
        return Long.toString(
                cases.stream().filter(test -> test.element().equals(element)).count());
    }

    private record Case(String name, String element, String message, String body) {}
}
