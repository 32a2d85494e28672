package hbsalt;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;

/**
 * Runs the commands on standard input, one a line, and answers each with one line that starts with
 * "ok" or "error". Exits with 1 if any failed.
 */
public final class AdminShell {
  private interface Command {
    /** Returns what follows "ok" in the answer. */
    String run(String[] words) throws Exception;
  }

  private interface SilentCommand {
    void run(String[] words) throws Exception;
  }

  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:x(\\p{XDigit}{2}))?");

  /** By usage, which gives a command's name and its number of words. */
  private final Map<String, Command> commands = new LinkedHashMap<>();

  private AdminShell(Admin admin) {
    Regions regions = new Regions(admin);
    Throttle throttle = new Throttle(admin);
    addSilent("split TABLE KEY", w -> regions.split(table(w), key(w)));
    addSilent("merge TABLE KEY", w -> regions.merge(table(w), key(w)));
    commands.put("move TABLE KEY", w -> regions.move(table(w), key(w)));
    addSilent("unassign TABLE KEY", w -> regions.unassign(table(w), key(w)));
    addSilent("assign TABLE KEY", w -> regions.assign(table(w), key(w)));
    addSilent("flush TABLE", w -> admin.flush(table(w)));
    addSilent("major-compact TABLE", w -> regions.majorCompact(table(w)));
    commands.put("writes TABLE", w -> regions.writes(table(w)));
    addSilent("snapshot TABLE NAME", w -> admin.snapshot(w[2], table(w)));
    addSilent("restore NAME", w -> restore(admin, w[1]));
    addSilent("delete-snapshot NAME", w -> admin.deleteSnapshot(w[1]));
    addSilent("throttle ROWS", w -> throttle.set(Long.parseLong(w[1])));
    addSilent("unthrottle", w -> throttle.lift());
  }

  public static void main(String[] args) throws IOException {
    boolean failed = false;
    try (Connection connection = ConnectionFactory.createConnection()) {
      AdminShell shell = new AdminShell(connection.getAdmin());
      // Latin-1 maps bytes to characters one to one.
      BufferedReader input = new BufferedReader(new InputStreamReader(System.in, ISO_8859_1));
      for (String line; (line = input.readLine()) != null; ) {
        try {
          System.out.println(("ok " + shell.run(line.trim().split("[ \t]+"))).trim());
        } catch (Exception e) {
          System.out.println("error " + e.toString().lines().findFirst().orElseThrow());
          failed = true;
        }
      }
    }
    System.exit(failed ? 1 : 0);
  }

  private void addSilent(String usage, SilentCommand command) {
    commands.put(
        usage,
        words -> {
          command.run(words);
          return "";
        });
  }

  private String run(String[] words) throws Exception {
    for (Map.Entry<String, Command> command : commands.entrySet()) {
      String[] usage = command.getKey().split(" ");
      if (usage[0].equals(words[0]) && usage.length == words.length) {
        return command.getValue().run(words);
      }
    }
    throw new IllegalArgumentException("the commands are " + String.join(", ", commands.keySet()));
  }

  /** Puts a snapshot's table back as it was then, and leaves it enabled even if that fails. */
  private static void restore(Admin admin, String snapshot) throws IOException {
    TableName table =
        admin.listSnapshots().stream()
            .filter(description -> description.getName().equals(snapshot))
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException("there is no snapshot " + snapshot))
            .getTableName();
    if (admin.tableExists(table) && admin.isTableEnabled(table)) {
      admin.disableTable(table);
    }
    try {
      admin.restoreSnapshot(snapshot, /* takeFailSafeSnapshot= */ false);
    } finally {
      if (admin.tableExists(table) && admin.isTableDisabled(table)) {
        admin.enableTable(table);
      }
    }
  }

  private static TableName table(String[] words) {
    return TableName.valueOf(words[1]);
  }

  // HBase's own Bytes.toBytesBinary drops bytes silently where hex digits are in lower case.
  private static byte[] key(String[] words) {
    return ESCAPE
        .matcher(words[2])
        .replaceAll(
            escape -> {
              if (escape.group(1) == null) {
                throw new IllegalArgumentException("a backslash in a key must start \\xNN");
              }
              char value = (char) Integer.parseInt(escape.group(1), 16);
              return Matcher.quoteReplacement(String.valueOf(value));
            })
        .getBytes(ISO_8859_1);
  }
}
