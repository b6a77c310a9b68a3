import { chase } from 'stagecue/ai';

chase('player', { sight: 5 });
