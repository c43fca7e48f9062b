package game;

import dagger.Component;

@Component
interface World {
  Walker walker();
}
