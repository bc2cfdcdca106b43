package dev.lakedoctor.cli;

import dev.lakedoctor.core.catalog.Catalog;
import dev.lakedoctor.core.evidence.BadInputException;
import dev.lakedoctor.core.format.CatalogPages;
import java.io.PrintWriter;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "explain", description = "Print what a finding id means, or list them all.")
final class ExplainCommand implements Runnable {
    @Parameters(arity = "0..1", paramLabel = "ID", description = "Such as savepoint/stale. A finding's key will do.")
    @Nullable
    String id;

    @Option(names = "--markdown", description = "Print the whole catalog as Markdown.")
    boolean markdown;

    @Spec
    @SuppressWarnings("NullAway.Init") // picocli sets it
    CommandSpec spec;

    @Override
    public void run() {
        PrintWriter out = spec.commandLine().getOut();
        if (id != null && markdown) {
            throw new BadInputException("--markdown prints the whole catalog, and takes no id.");
        } else if (id != null) {
            out.print(CatalogPages.text(Catalog.lookUp(id)));
        } else if (markdown) {
            out.print(CatalogPages.markdown());
        } else {
            Catalog.ids()
                    .forEach(each ->
                            out.printf("%-36s %s\n", each, Catalog.entry(each).title()));
        }
    }
}
