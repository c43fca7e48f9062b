package game;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.spy;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoMoreInteractions;
import static org.mockito.Mockito.when;

import dev.coyield.Co;
import dev.coyield.Routine;
import dev.coyield.test.TestScheduler;
import org.junit.jupiter.api.Test;

class CourierTest {
  private final TestScheduler scheduler = new TestScheduler();

  @Test
  void aMockAnswersForACoroutine() {
    Courier courier = mock(Courier.class);
    when(courier.deliver("flour")).thenReturn(Co.result("lost"));
    assertEquals("lost", scheduler.runUntilDone(courier.deliver("flour")));
  }

  @Test
  void aSpyRunsTheBodyAndSeesOnlyTheUsersCalls() {
    Courier courier = spy(new Courier());
    doReturn("the inn").when(courier).address();
    assertEquals("1 ale to the inn", scheduler.runUntilDone(courier.deliver("ale")));
    verify(courier).deliver("ale");
    verify(courier).address();
    verifyNoMoreInteractions(courier);
  }

  @Test
  void byNameFindsTheUsersMethod() {
    assertEquals(
        "1 salt to the mill",
        scheduler.runUntilDone(Routine.byName(spy(new Courier()), "deliver", "salt")));
  }
}
