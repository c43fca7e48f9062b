package game;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MerchantTest {
  @Test
  void aBodyUsesWhatLombokAdds() {
    List<String> cries = new ArrayList<>();
    new Merchant("Ur").sell(List.of("axe", "rope")).forEachRemaining(cries::add);
    assertEquals(List.of("axe in Ur", "rope in Ur", "7 gold for game.Merchant"), cries);
  }
}
