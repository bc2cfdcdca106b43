package dev.lakedoctor.core;

import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.evidence.Evidence;
import dev.lakedoctor.core.evidence.LocalStorage;
import dev.lakedoctor.core.evidence.Options;
import dev.lakedoctor.core.evidence.Reader;
import dev.lakedoctor.core.evidence.Source;
import dev.lakedoctor.core.evidence.Storage;
import dev.lakedoctor.core.facts.Facts;
import dev.lakedoctor.core.internal.read.EvidenceWalker;
import dev.lakedoctor.core.internal.summary.ReportBuilder;
import dev.lakedoctor.core.report.Report;
import dev.lakedoctor.core.rule.Context;
import dev.lakedoctor.core.rule.Rule;
import dev.lakedoctor.core.rule.RuleResults;
import dev.lakedoctor.core.rule.RuleSet;
import dev.lakedoctor.core.rule.Threshold;
import dev.lakedoctor.core.spi.ReaderSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * From evidence to a report. The command line and the service both call this, so they cannot disagree. It is safe to
 * share between threads.
 */
public final class Analyzer {
    private final List<Reader> readers;
    private final List<Storage> storages;
    private final List<Rule<?>> rules;

    public Analyzer(List<Reader> readers, List<Storage> storages, List<Rule<?>> rules) {
        this.readers =
                readers.stream().sorted(Comparator.comparingInt(Reader::order)).toList();
        this.storages = List.copyOf(storages);
        this.rules = rules.stream().sorted(Comparator.comparing(Rule::name)).toList();
    }

    /** An analyzer with every reader, storage and rule on the class path. */
    public static Analyzer load() {
        List<Rule<?>> rules = new ArrayList<>();
        ServiceLoader.load(RuleSet.class).forEach(set -> rules.addAll(set.rules()));
        List<Storage> storages = new ArrayList<>(List.of(new LocalStorage()));
        ServiceLoader.load(Storage.class).forEach(storages::add);
        return new Analyzer(ReaderSet.installed(), storages, rules);
    }

    /**
     * Reads evidence about one job or table, and judges it.
     *
     * @throws BadInputException if none of it can be read, or an option is wrong
     */
    public Report analyze(List<Evidence> evidence, Options options) {
        return judge(read(evidence, options), options);
    }

    /**
     * The first half of {@link #analyze}: masked facts, which can be stored.
     *
     * @throws BadInputException if none of the evidence can be read, or an option is wrong
     */
    public Facts read(List<Evidence> evidence, Options options) {
        validate(options);
        return EvidenceWalker.read(evidence, readers, storages, options);
    }

    /** The second half of {@link #analyze}. It touches no file. */
    public Report judge(Facts facts, Options options) {
        Context context =
                new Context(options.exitStatus().map(facts::withExitStatus).orElse(facts), options);
        return ReportBuilder.of(new RuleResults(rules, context), context);
    }

    /** The same analyzer, reaching each storage through a wrapper: one that confines or counts its calls. */
    public Analyzer through(UnaryOperator<Storage> wrapper) {
        return new Analyzer(readers, storages.stream().map(wrapper).toList(), rules);
    }

    /** The same analyzer, with this reader in place of the one of its class. */
    public Analyzer withReader(Reader reader) {
        return new Analyzer(
                readers.stream()
                        .map(own -> own.getClass().equals(reader.getClass()) ? reader : own)
                        .toList(),
                storages,
                rules);
    }

    /** The file or folder at a local path or a storage URI. */
    public Source locate(String pathOrUri) throws IOException {
        return Source.locate(pathOrUri, storages);
    }

    /** Every threshold that can be set, by name. */
    public List<Threshold> thresholds() {
        return rules.stream()
                .flatMap(rule -> rule.thresholds().stream())
                .distinct()
                .sorted(Comparator.comparing(Threshold::name))
                .toList();
    }

    /**
     * Checks options before any work is done.
     *
     * @throws BadInputException if they set a threshold that no rule has, or to a value that none can take
     */
    public void validate(Options options) {
        new TreeMap<>(options.thresholds()).forEach((name, value) -> {
            if (thresholds().stream().noneMatch(threshold -> threshold.name().equals(name))) {
                throw new BadInputException("No threshold is named " + name + ". `lakedoctor thresholds` lists them.");
            }
            if (!Double.isFinite(value) || value < 0) {
                throw new BadInputException(
                        "The threshold " + name + " must be a number from 0 up, not " + value + ".");
            }
        });
    }
}
