package dev.lakedoctor.eventlog;

/** Prints the {@code Stack Trace} array of an exception in a log as Java would. */
final class Frames {
    private static final int NATIVE = -2;

    private Frames() {}

    static String after(String heading, Node exception) {
        StringBuilder trace = new StringBuilder(heading);
        for (Node frame : exception.nodes("Stack Trace")) {
            trace.append("\n\tat ").append(frame.text("Declaring Class"));
            trace.append('.').append(frame.text("Method Name")).append('(');
            long line = frame.number("Line Number");
            if (line == NATIVE) {
                trace.append("Native Method");
            } else if (frame.has("File Name")) {
                trace.append(frame.text("File Name")).append(line < 0 ? "" : ":" + line);
            } else {
                trace.append("Unknown Source");
            }
            trace.append(')');
        }
        return trace.toString();
    }
}
