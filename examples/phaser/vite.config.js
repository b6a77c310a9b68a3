import { stagecue } from 'stagecue/vite';

export default { plugins: [stagecue()] };
