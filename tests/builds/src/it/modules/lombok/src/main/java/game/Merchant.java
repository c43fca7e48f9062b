package game;

import dev.coyield.Co;
import dev.coyield.Coroutine;
import java.util.Iterator;
import java.util.List;
import lombok.AccessLevel;
import lombok.Getter;
import lombok.RequiredArgsConstructor;
import lombok.Setter;
import lombok.Value;
import lombok.extern.java.Log;

@Log
@RequiredArgsConstructor
class Merchant {
  @Getter private final String town;

  @Getter(AccessLevel.PRIVATE)
  @Setter(AccessLevel.PRIVATE)
  private int gold;

  @Value
  private static class Sale {
    Item item;
  }

  @Coroutine
  Iterator<String> sell(List<String> names) {
    for (String name : names) {
      Sale sale = new Sale(Item.builder().name(name).price(name.length()).build());
      log.fine(() -> "selling " + sale);
      Co.yield(sale.getItem().getName() + " in " + getTown());
      setGold(getGold() + sale.getItem().getPrice());
    }
    Co.yield(getGold() + " gold for " + log.getName());
    return Co.done();
  }
}
