package dev.lineage.base;

import static dev.lineage.base.SecretScan.pattern;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The ways in which secrets are written. Each form is tried only where one of its stems stands, and
 * the stems are found in one pass, so ordinary text costs a table look-up for each character.
 */
final class SecretForms {
  private record Form(String stem, ObjIntConsumer<SecretScan> reader) {}

  private static final Pattern WORD = pattern("(?!-)(?:[^\\s'\"\\\\]++|\\\\[^n'\"\\r\\n]){1,50}+");
  private static final Pattern SQL_WORD = pattern("[^\\s;,'\"]++");
  private static final Pattern BEFORE_HOST = pattern("[^\\s'\"]+(?=@)|[^\\s;'\"]++");
  private static final Pattern CALL = pattern("(?<!\\w)\\w++[\\]\"`]?\\s*+\\(");

  /** Between the words of a command, on a command line or in a list of strings. */
  private static final String GAP = "(?:\\\\?['\"],\\s*+|[ \\t=]++)";

  private static final String OPTION = "(?<=[\\s'\"])";

  /** The end of a line that is not continued. */
  private static final Pattern COMMAND_END = pattern("(?<![\\\\^`,\\r])\\r?\\n|\\s(?:\\||&&)\\s");

  private static final Pattern STATEMENT_END = pattern(";|\\n\\s*\\n");
  private static final int LONGEST_COMMAND = 1_000;

  private static final int GRAMS = 1 << 15;
  private static final Map<Integer, List<Form>> BY_START = new HashMap<>();

  /** Whether a stem starts with three characters, by the low five bits of each. */
  private static final boolean[] STARTS = new boolean[GRAMS];

  static {
    NamedSecrets.STEMS.forEach(stem -> add(stem, NamedSecrets::read));

    String identified =
        "identified(?:\\s++(?:with|via)\\s++\\S++)?\\s++(?:by|as|using)\\s++(?:(?:values|password)\\s++)?";
    after(
        "identified",
        "(?<=\\b(?:user|role|connect|grant|keystore|set)\\s[^;]{0,200})" + identified,
        SQL_WORD);
    // Prose says "identified by" too.
    after("identified", identified + "(?=['\"]|\\S*?\\d)", SQL_WORD);
    option("identified", STATEMENT_END, "(?i)\\breplace\\s++", SQL_WORD);
    after("password", "password\\s++for\\s++[^\\s=]++\\s*+=\\s*+", SQL_WORD);
    after("pragma", "pragma\\s++(?:hex|re)?key\\s*+[=(]\\s*+", SQL_WORD);
    add(
        "user",
        optionReader(
            pattern("(?<=(?:create|modify|alter|replace)\\s{1,9})user\\s"),
            STATEMENT_END,
            pattern("\\bpassword\\s*+=\\s*+"),
            SQL_WORD));
    after("connect attach", "\\w++\\s++to\\s++\\S++\\s++user\\s++\\S++\\s++using\\s++", SQL_WORD);
    after(
        "logon",
        "(?:(?<=\\.)logon\\s++|logon\\s++[^\\s,/]++/)[^\\s,;]++\\s?,\\s?",
        pattern("[^\\s;'\"]++"));
    after("conn", "(?<![\\w.])conn(?:ect)?[ \\t]++[\\w$#{}&\\[\\]]++/(?![/*])", BEFORE_HOST);
    after("userid", "userid\\s*+=\\s*+\\\\?['\"]?[\\w$#{}]++/", BEFORE_HOST);
    after("jdbc:oracle", "jdbc:oracle:\\w++:[^\\s/@'\"]++/", BEFORE_HOST);
    after("bearer", "bearer ++(?=[\\w.~+/=-]*?\\d|[\\w.~+/=-]{16})", SQL_WORD);
    after(
        "authorization",
        "authorization\\\\?['\"]{0,2}\\s*+[:,=]\\s*+\\\\?['\"]{0,2}(?:basic|bearer|token|apikey) ++",
        SQL_WORD);
    after("auth", "(?<![a-z])auth\\s*+=\\s*+\\(\\s*+['\"][^'\"]*+['\"],\\s*+(?=['\"])", WORD);
    after("basicauth", "basicauth\\([^,()]++,\\s*+(?=['\"])", WORD);

    option(
        "sqlplus sqlldr sqlcl expdp impdp rman",
        COMMAND_END,
        "(?<=[\\s'\"=])[\\w$#{}\\[\\]]++/(?=[^\\s/]++(?:\\s|$)|[^\\s@]*+@)",
        BEFORE_HOST);
    option("mysql mariadb", COMMAND_END, OPTION + "-p(?![\\s,]|['\"],)", WORD);
    option("beeline sshpass mongo cypher-shell cqlsh", COMMAND_END, OPTION + "-p" + GAP, WORD);
    option("sqlcmd bcp osql isql tsql sqsh", COMMAND_END, OPTION + "[-/]P" + GAP + "?", WORD);
    option("vsql", COMMAND_END, OPTION + "-w" + GAP, WORD);
    option("nzsql nzload", COMMAND_END, OPTION + "-pw" + GAP, WORD);
    option("redis-cli", COMMAND_END, OPTION + "-a" + GAP, WORD);
    option(
        "curl lftp",
        COMMAND_END,
        OPTION
            + "(?:-[a-zA-Z]{0,4}[uU]|--(?:proxy-)?user)"
            + GAP
            + "?\\\\?['\"]{0,4}[^\\s:,'\"]*+[:,]",
        WORD);

    shape(
        "://",
        "://[^/:\\s'\"]{0,256}+:(?!(?<!s3[an]?://[^/:]{0,256}:)\\d{1,5}[/?;])([^\\s'\"]{1,256}?)@(?![^\\s/'\"?;]*@)");
    shape("https://", "https://([\\w-]{20,}+)@");
    shape(
        "?sig &sig ;sig ?x-amz- &x-amz- ?x-goog- &x-goog- ?key= &key= ?auth= &auth=",
        ".(?:sig|(?:x-\\w++-)?signature|key|auth)=([^&'\"\\s]++)");
    shape(
        "-----begin",
        "-----begin[ \\w]*?private key[ \\w]*+-----((?:[^-'\"]++|-(?!----)){1,200}+)");
    shape("{sas0", "(\\{sas0\\d\\d\\}\\w++)");
    shape("hooks.slack", "hooks\\.slack\\.com/services/([\\w/]++)");
    shape(
        "akia asia ghp_ github_pat_ xox dapi eyj aiza sk_live_",
        "(?<![a-z0-9])((?-i:A[KS]IA[A-Z0-9]{16}\\b|(?:ghp_|github_pat_|sk_live_|xox[abps]-|AIza)[\\w-]{20,}+"
            + "|dapi[0-9a-f]{32}|eyJ[\\w-]{8,}+\\.[\\w-]{8,}+\\.[\\w-]*+))");

    call(
        "pgp_sym_ aes_encrypt aes_decrypt try_aes_decrypt des_encrypt des_decrypt sm4_encrypt sm4_decrypt"
            + " encrypt_raw decrypt_raw try_decrypt encrypt_iv decrypt_iv decrypt_char decrypt_bin hmac"
            + " add_parquet_key",
        1);
    call("pgp_pub_decrypt", 1, 2);
    call("encrypt( decrypt(", 1, 2);
    call(
        "encryptbypassphrase decryptbypassphrase crypt( password( old_password( pwdencrypt pwdcompare",
        0);
    call("decryptbycert decryptbyasymkey decryptbykeyauto signbycert signbyasymkey", 1, 2);
    call("getconnection create_credential", 2);
    call(
        "mysql( postgresql( materializedmysql( materializedpostgresql( remote( remotesecure( mongodb(",
        3,
        4);
    call("openrowset", (scan, arguments, i) -> i > 1 && isListed(scan, arguments, i));
    Pattern notAKey =
        pattern(
            "://|\\w \\w|'(?:[ct]sv|json|parquet|orc|avro|arrow|native|tabsep|gzip|auto)\\w*+'");
    call(
        "s3( s3cluster( s3queue( gcs( azureblobstorage(",
        (scan, arguments, i) ->
            i > 1
                && i < 5
                && !scan.within(notAKey, arguments.get(i).start(), arguments.get(i).end()).find());
    call("aes_encrypt_mysql aes_decrypt_mysql", 2);
    after("oracle.connect( oracledb.connect(", "[\\w.]++\\([^,()=]++,\\s*+(?=['\"])", WORD);
    procedure("sp_addlinkedsrvlogin", 4);
    procedure(
        "sp_addlogin sp_setapprole sp_addapprole sp_approlepassword sp_xp_cmdshell_proxy_account",
        1);
    procedure("sp_password", 0);
    procedure("sp_password", 1);
  }

  /** Oracle's {@code user/password@service} as a whole string or setting, up to the {@code @}. */
  private static final Pattern LOGIN =
      pattern("['\"=][a-z]\\w*+/([^\\s/'\"@]++)(?=@(?![\\w-]*+\\.\\w{2,4}\\b(?![:/.]))[\\w(/$])$");

  private interface Position {
    boolean isSecret(SecretScan scan, List<Secrets.Range> arguments, int index);
  }

  private SecretForms() {}

  static List<Secrets.Range> scan(String text) {
    SecretScan scan = new SecretScan(text);
    int gram = 0;
    for (int i = 0, length = text.length(); i < length; i++) {
      char c = text.charAt(i);
      gram = gram(gram, c);
      if (STARTS[gram] && i >= 2 && !scan.isInLastSecret(i - 2)) {
        read(scan, gram, i - 2);
      }
      if (c == '@' && " \t\n(,=@+'".indexOf(scan.charAt(i - 1)) < 0) {
        Matcher login = scan.within(LOGIN, i - 100, i);
        if (login.find()) {
          scan.hide(login.start(1), login.end(1));
        }
      }
    }
    return scan.found();
  }

  private static void read(SecretScan scan, int gram, int at) {
    for (Form form : BY_START.getOrDefault(gram, List.of())) {
      if (scan.text.regionMatches(true, at, form.stem(), 0, form.stem().length())) {
        form.reader().accept(scan, at);
      }
    }
  }

  private static int gram(int before, char next) {
    return ((before << 5) | (next & 31)) & (GRAMS - 1);
  }

  private static void add(String stem, ObjIntConsumer<SecretScan> reader) {
    int gram = gram(gram(gram(0, stem.charAt(0)), stem.charAt(1)), stem.charAt(2));
    STARTS[gram] = true;
    BY_START.computeIfAbsent(gram, unused -> new ArrayList<>()).add(new Form(stem, reader));
  }

  private static void each(String stems, ObjIntConsumer<SecretScan> reader) {
    List.of(stems.split(" ")).forEach(stem -> add(stem, reader));
  }

  /** The secret is the pattern's group. */
  private static void shape(String stems, String regex) {
    Pattern shape = pattern(regex);
    each(
        stems,
        (scan, at) -> {
          Matcher found = scan.at(shape, at);
          if (found != null) {
            scan.hide(found.start(1), found.end(1));
          }
        });
  }

  /** The secret follows the pattern. */
  private static void after(String stems, String regex, Pattern bare) {
    Pattern lead = pattern(regex);
    each(
        stems,
        (scan, at) -> {
          Matcher found = scan.at(lead, at);
          if (found != null) {
            scan.value(found.end(), bare);
          }
        });
  }

  /** The secret follows an option, in which case matters, somewhere in a program's command. */
  private static void option(String programs, Pattern end, String option, Pattern bare) {
    Pattern program = pattern("(?:(?<![a-z])|(?<=\\\\n))[\\w-]++(?:\\.exe)?\\}?\\\\?['\"]?[\\s,]");
    each(programs, optionReader(program, end, Pattern.compile(option), bare));
  }

  private static ObjIntConsumer<SecretScan> optionReader(
      Pattern start, Pattern end, Pattern option, Pattern bare) {
    return (scan, at) -> {
      if (scan.at(start, at) != null) {
        Matcher ending = scan.within(end, at, at + LONGEST_COMMAND);
        Matcher found =
            scan.within(option, at, ending.find() ? ending.start() : at + LONGEST_COMMAND);
        if (found.find()) {
          scan.value(found.end(), bare);
        }
      }
    };
  }

  /** The secrets are the strings in some arguments of a function, counted from 0. */
  private static void call(String functions, int... positions) {
    call(functions, (scan, arguments, i) -> IntStream.of(positions).anyMatch(one -> one == i));
  }

  private static void call(String functions, Position position) {
    each(
        functions,
        (scan, at) -> {
          Matcher call = scan.at(CALL, at);
          List<Secrets.Range> arguments = call == null ? List.of() : scan.arguments(call.end());
          IntStream.range(0, arguments.size())
              .filter(i -> position.isSecret(scan, arguments, i))
              .forEach(i -> scan.strings(arguments.get(i)));
        });
  }

  /** The last of {@code 'server';'user';'password'}. */
  private static boolean isListed(SecretScan scan, List<Secrets.Range> arguments, int index) {
    return scan.charAt(arguments.get(index).start() - 1) == ';'
        && scan.charAt(arguments.get(index - 1).start() - 1) == ';';
  }

  /** A procedure of SQL Server takes its arguments without brackets, and words without quotes. */
  private static void procedure(String names, int position) {
    Pattern name = pattern("\\w++\\]?\\s++");
    Pattern start = pattern("\\s*+(?:@\\w++\\s*+=\\s*+)?");
    Pattern bare = pattern("(?!null\\b|@)[^\\s;,'\"]++");
    each(
        names,
        (scan, at) -> {
          Matcher call = scan.at(name, at);
          List<Secrets.Range> arguments = call == null ? List.of() : scan.arguments(call.end());
          Matcher value =
              position < arguments.size() ? scan.at(start, arguments.get(position).start()) : null;
          if (value != null) {
            scan.value(value.end(), bare);
            scan.reference(value.end());
          }
        });
  }
}
