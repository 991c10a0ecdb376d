import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.util.HashMap;
import java.util.Map;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.cloud.bindings.Binding;
import org.springframework.cloud.bindings.Bindings;
import org.springframework.cloud.bindings.boot.BindingsPropertiesProcessor;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.io.support.SpringFactoriesLoader;

/** Reads one Secret a line, as form data with a query beside its keys, logs in, and prints the query's answer. */
public class Login {
  public static void main(String[] arguments) throws Exception {
    var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = input.readLine()) != null; ) {
      Map<String, Object> keys = new HashMap<>();
      for (String pair : line.split("&")) {
        String[] parts = pair.split("=", 2);
        keys.put(parts[0], URLDecoder.decode(parts[1], StandardCharsets.UTF_8));
      }
      try (Connection connection = connect(keys);
          ResultSet rows = connection.createStatement().executeQuery((String) keys.get("query"))) {
        rows.next();
        System.out.println(rows.getString(1));
      } catch (Exception error) {
        String causes = "";
        for (Throwable cause = error; cause != null; cause = cause.getCause()) {
          causes += " " + cause;
        }
        System.out.println("error:" + causes.replace('\n', ' '));
      }
    }
  }

  private static Connection connect(Map<String, Object> keys) throws Exception {
    if (keys.containsKey("jdbc-uri")) {
      return DriverManager.getConnection((String) keys.get("jdbc-uri"));
    }
    if (keys.containsKey("mount")) {
      Bindings bindings = new Bindings(new Binding(Path.of((String) keys.get("mount"))));
      Map<String, Object> properties = new HashMap<>();
      for (var processor : SpringFactoriesLoader.loadFactories(BindingsPropertiesProcessor.class, null)) {
        processor.process(new StandardEnvironment(), bindings, properties);
      }
      return DriverManager.getConnection(
          (String) properties.get("spring.datasource.url"),
          (String) properties.get("spring.datasource.username"),
          (String) properties.get("spring.datasource.password"));
    }
    // Spring Boot's own binding of environment variables to spring.datasource.
    Binder binder = Binder.get(new StandardEnvironment() {
      @Override
      public Map<String, Object> getSystemEnvironment() {
        return keys;
      }
    });
    return DriverManager.getConnection(
        binder.bind("spring.datasource.url", String.class).get(),
        binder.bind("spring.datasource.username", String.class).get(),
        binder.bind("spring.datasource.password", String.class).get());
  }
}
