import { downloadCore } from './download';
import { hostEngine } from './host';
import { serve } from './serve';

serve(hostEngine(downloadCore()));
