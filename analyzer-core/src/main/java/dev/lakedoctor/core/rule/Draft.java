package dev.lakedoctor.core.rule;

import dev.lakedoctor.core.catalog.Catalog;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.facts.Phase;
import dev.lakedoctor.core.internal.masking.Secrets;
import dev.lakedoctor.core.internal.remedy.PasteTarget;
import dev.lakedoctor.core.internal.remedy.RemedyResolver;
import dev.lakedoctor.core.internal.remedy.Snippets;
import dev.lakedoctor.core.report.Category;
import dev.lakedoctor.core.report.Citation;
import dev.lakedoctor.core.report.Confidence;
import dev.lakedoctor.core.report.DataLanded;
import dev.lakedoctor.core.report.Finding;
import dev.lakedoctor.core.report.Measurement;
import dev.lakedoctor.core.report.Reference;
import dev.lakedoctor.core.report.Remedy;
import dev.lakedoctor.core.report.Retry;
import dev.lakedoctor.core.report.Severity;
import dev.lakedoctor.core.report.Stake;
import dev.lakedoctor.core.report.Trace;
import dev.lakedoctor.core.report.Waste;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A finding as its rule writes it, before it is linked and ranked. It is a confirmed warning until told otherwise. */
public final class Draft {
    private final String id;
    private final String subject;
    private final String title;
    private final String explanation;
    private final List<Citation> evidence = new ArrayList<>();
    private final List<Measurement> measurements = new ArrayList<>();

    private final List<String> nextEvidence = new ArrayList<>();
    private final List<Anchor> explains = new ArrayList<>();
    private final List<Anchor> followsFrom = new ArrayList<>();
    private List<Remedy> remedies = new ArrayList<>();
    private Severity severity = Severity.WARNING;
    private Confidence confidence = Confidence.CONFIRMED;
    private String check = "";
    private boolean fatal;
    private boolean precautionary;
    private @Nullable String unfinished;
    private @Nullable Trace trace;
    private @Nullable String tableName;
    private Stake stake = Stake.NONE;
    private long wastedBytes;
    private @Nullable Category category;
    private @Nullable String operation;
    private @Nullable Phase phase;
    private @Nullable DataLanded dataLanded;
    private @Nullable Retry retry;
    private @Nullable Function<String, Optional<String>> inForce;

    /**
     * Starts a finding.
     *
     * @param subject what it is about, by a name that lasts to the next report: a table, not a count
     * @param title the answer in one line, in the user's own names and numbers
     */
    public Draft(String id, String subject, String title, String explanation) {
        this.id = id;
        this.subject = subject;
        this.title = title;
        this.explanation = explanation;
        explains.add(Anchor.finding(id, subject));
    }

    public Draft severity(Severity value) {
        severity = value;
        return this;
    }

    /** Marks what failed the job's last attempt, or keeps the table from being read or written. It is critical. */
    public Draft fatal() {
        fatal = true;
        return severity(Severity.CRITICAL);
    }

    /**
     * Marks what could go wrong, as against what did. It ranks after the rest of its severity, and is left out where
     * another finding has its id.
     */
    public Draft precautionary() {
        precautionary = true;
        return this;
    }

    /**
     * Marks a finding about work that was begun and has not ended, which only the clock tells from work in progress. A
     * copy that holds such work is not healthy until its time is given.
     *
     * @param work starts a sentence: "The rollback 20261107100223272 of orders"
     */
    public Draft unfinished(String work) {
        unfinished = work;
        return this;
    }

    public Draft trace(Trace value) {
        trace = value;
        return this;
    }

    public Draft confidence(Confidence value) {
        confidence = value;
        return this;
    }

    /** Replaces the catalog's category. */
    public Draft category(Category value) {
        category = value;
        return this;
    }

    public Draft during(@Nullable String operationName, @Nullable Phase phaseOfIt) {
        operation = operationName;
        phase = phaseOfIt;
        return this;
    }

    /** For a failed write. */
    public Draft writeOutcome(DataLanded landed, Retry ifRunAgain) {
        dataLanded = landed;
        retry = ifRunAgain;
        return this;
    }

    public Draft timeAtStake(long millis) {
        stake = new Stake(millis, stake.bytes());
        return this;
    }

    public Draft bytesAtStake(long bytes) {
        stake = new Stake(stake.timeMs(), bytes);
        return this;
    }

    /** For bytes at stake that stay on storage for nothing, and that no other rule counts. */
    public Draft bytesWasted(long bytes) {
        wastedBytes = bytes;
        return bytesAtStake(bytes);
    }

    public Draft cite(String source, String locator, String excerpt) {
        return cite(new Citation(source, locator, excerpt));
    }

    /** Cites a stage, query, executor, instant or commit, which the dashboard then links to. */
    public Draft cite(String source, String locator, String excerpt, @Nullable Reference reference) {
        return cite(new Citation(source, locator, excerpt, reference));
    }

    public Draft cite(Citation citation) {
        evidence.add(citation);
        return this;
    }

    public Draft measure(Measurement measurement) {
        measurements.add(measurement);
        return this;
    }

    public Draft measure(String name, double value, String unit) {
        return measure(Measurement.of(name, value, unit));
    }

    public Draft measure(String name, double value, String unit, double threshold) {
        return measure(Measurement.of(name, value, unit, threshold));
    }

    /** Adds a share and its threshold, both from 0 to 1, as percentages. */
    public Draft measurePercent(String name, double share, double threshold) {
        return measure(name, share * 100, "%", threshold * 100);
    }

    /** Adds the next remedy: cheapest and safest first. A finding with none gets the catalog's general ones. */
    public Draft remedy(Remedy remedy) {
        remedies.add(remedy);
        return this;
    }

    /** Says what the job or stage was given for a key, which its remedies show as the current value. */
    public Draft settingsInForce(Function<String, Optional<String>> lookUp) {
        inForce = lookUp;
        return this;
    }

    /** Says what the job calls the table whose properties a remedy changes, if that table is not the subject. */
    public Draft tableName(@Nullable String name) {
        tableName = name;
        return this;
    }

    /** Adds a sentence on what would sharpen this answer, and how to get it. */
    public Draft nextEvidence(String sentence) {
        nextEvidence.add(sentence);
        return this;
    }

    public Draft explains(Anchor anchor) {
        explains.add(anchor);
        return this;
    }

    /** Names a cause. Of several, the first that some other finding explains is taken. */
    public Draft followsFrom(Anchor anchor) {
        followsFrom.add(anchor);
        return this;
    }

    /** Completes the remedies while the rule's errors are still caught. */
    void raisedBy(String rule, Facts facts) {
        check = rule;
        remedies = RemedyResolver.resolve(
                id, remedies, inForce == null ? key -> RemedyResolver.agreedValue(facts, key) : inForce);
        PasteTarget target = null;
        List<Remedy> written = new ArrayList<>();
        for (Remedy remedy : remedies) {
            if (remedy.changes().isEmpty() && remedy.command() == null) {
                written.add(remedy);
            } else {
                target = target == null ? pasteTarget(facts) : target;
                written.add(remedy.withSnippets(Snippets.of(remedy, target)));
            }
        }
        remedies = written;
    }

    private PasteTarget pasteTarget(Facts facts) {
        PasteTarget target = PasteTarget.of(facts, subject, trace == null ? List.of() : trace.lines());
        return tableName == null ? target : target.onTable(tableName);
    }

    String key() {
        return Secrets.mask(id + "@" + subject);
    }

    String id() {
        return id;
    }

    boolean isPrecautionary() {
        return precautionary;
    }

    Optional<String> unfinishedWork() {
        return Optional.ofNullable(unfinished);
    }

    boolean isFatal() {
        return fatal;
    }

    Severity rankedSeverity() {
        return severity;
    }

    Confidence rankedConfidence() {
        return confidence;
    }

    Stake stake() {
        return stake;
    }

    List<Anchor> explained() {
        return explains;
    }

    List<Anchor> causes() {
        return followsFrom;
    }

    List<String> requestedEvidence() {
        return nextEvidence;
    }

    Finding finish(String key, @Nullable String causedBy) {
        return new Finding(
                id,
                key,
                check,
                severity,
                category == null ? Catalog.category(id) : category,
                confidence,
                Secrets.mask(title),
                Secrets.mask(explanation),
                operation,
                phase,
                causedBy,
                dataLanded,
                retry,
                stake,
                wastedBytes > 0 ? new Waste(0, 0, wastedBytes, null, null, null, null) : null,
                List.copyOf(evidence),
                trace,
                List.copyOf(measurements),
                List.copyOf(remedies));
    }
}
